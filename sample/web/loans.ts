export interface Loan {
  id: string;
  isbn: string;
  dueUtc: string;
}

/** Asks the service to lend a book to a member. */
export async function lendBook(isbn: string, memberId: string): Promise<Loan> {
  const response = await fetch('/api/loans', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ isbn, memberId }),
  });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
