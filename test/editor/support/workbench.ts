import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import type { CodeServer } from './code-server.ts';
import { eventually } from './eventually.ts';

/** What a user sees and does in the editor's window. */
export class Workbench {
  readonly panel: FrameLocator;
  readonly query: Locator;
  readonly files: Locator;
  readonly hits: Locator;
  readonly traceRows: Locator;
  readonly statusItem: Locator;
  readonly picker: Locator;
  readonly lenses: Locator;

  constructor(
    readonly server: CodeServer,
    readonly page: Page,
  ) {
    this.panel = this.page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
    this.query = this.panel.locator('#query');
    this.files = this.panel.locator('.row.file');
    this.hits = this.panel.locator('.row.hit');
    this.traceRows = this.page.locator('.part.panel .customview-tree .monaco-list-row');
    this.statusItem = this.page.locator('[id="kindex.kindex.status"]');
    this.lenses = this.page.locator('.codelens-decoration a');
    this.picker = this.page.locator('.quick-input-widget');
  }

  async open(kind: 'folder' | 'workspace', path: string): Promise<void> {
    await this.page.goto(`${this.server.origin}/?${kind}=${encodeURIComponent(path)}`);
    // The editor now and then opens a workspace without reading its file, and stays so until it is reloaded.
    const unread = this.page.getByText('You have not yet added a folder to the workspace');
    await eventually(async () => {
      await this.statusItem.waitFor({ timeout: 10_000 }).catch(async (error) => {
        if (await unread.isVisible()) await this.page.reload();
        throw error;
      });
    });
  }

  /** A second window, with the same settings and answers. */
  async another(): Promise<Workbench> {
    return new Workbench(this.server, await this.server.browser.newPage());
  }

  /** Leaving the page first ends its extension host, which the server would otherwise keep for a reconnection. */
  async close(): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.close();
  }

  async status(pattern: RegExp): Promise<void> {
    await eventually(async () =>
      assert.match((await this.statusItem.getAttribute('aria-label')) ?? '', pattern),
    );
  }

  /** The index is at rest, with or without a model. */
  indexed(): Promise<void> {
    return this.status(/^Kindex: (Up to date\. )?[1-9][\d,]* files?, /);
  }

  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`, title);
  }

  async openFile(path: string): Promise<void> {
    const name = basename(path);
    await this.quickOpen(path, name);
    await this.page.locator('.tab.active', { hasText: name }).first().waitFor();
    await this.page.locator('.editor-group-container.active .monaco-editor.focused').waitFor();
  }

  async goToLine(line: number): Promise<void> {
    await this.quickOpen(`:${line}`, `${line}`);
  }

  async pick(label: string | RegExp): Promise<void> {
    await this.picker.locator('.monaco-list-row', { hasText: label }).first().click();
  }

  /** A menu ignores clicks for a moment after it opens, but not the keyboard. */
  async chooseFromMenu(label: string): Promise<void> {
    await this.page.getByRole('menuitem', { name: label }).hover();
    await this.page.keyboard.press('Enter');
  }

  async answer(prompt: string, text: string): Promise<void> {
    await this.picker.getByText(prompt).first().waitFor();
    await this.picker.locator('input.input').fill(text);
    await this.page.keyboard.press('Enter');
  }

  /** Types a query, and waits for its answer. */
  async search(text: string): Promise<void> {
    await this.command('Kindex: Search');
    await this.query.fill('');
    await this.query.fill(text);
    await this.answered();
  }

  /** The panel keeps an earlier answer until that of its present query and filters has come. */
  async answered(): Promise<void> {
    await this.panel.locator('[role=status][aria-busy=false] :is(.summary, .codicon-error)').waitFor();
  }

  async fileLabels(): Promise<string[]> {
    return this.files.evaluateAll((rows) => rows.map((row) => row.ariaLabel!));
  }

  /** Gives one of the trees the whole sidebar, since rows out of sight are not in the page. */
  async tree(name: string): Promise<Locator> {
    await this.command(`Kindex: Focus on ${name} View`);
    await this.pane(name).locator('.monaco-list-row').first().waitFor();
    const others = this.page.locator('.sidebar .pane-header.expanded').filter({ hasNotText: name });
    for (const header of await others.elementHandles()) await header.press('ArrowLeft');
    return this.pane(name);
  }

  row(pane: Locator, text: string | RegExp): Locator {
    return pane.locator('.monaco-list-row', { hasText: text }).first();
  }

  /** Unfolds a row, unless an earlier test has. */
  async expand(pane: Locator, text: string | RegExp): Promise<void> {
    const row = this.row(pane, text);
    if ((await row.getAttribute('aria-expanded')) !== 'true') await row.locator('.monaco-tl-twistie').click();
  }

  async trace(target: string): Promise<void> {
    await this.command('Kindex: Trace a Route or Symbol...');
    await this.answer('A route such as', target);
  }

  /** Each row of the trace view, as its label with two spaces for each level above it. */
  traceOutline(): Promise<string[]> {
    return this.traceRows.evaluateAll((rows) =>
      rows.map(
        (row) => '  '.repeat(Number(row.ariaLevel) - 1) + row.querySelector('.label-name')!.textContent,
      ),
    );
  }

  async resizeSidebar(width: number): Promise<void> {
    const sidebar = (await this.page.locator('.part.sidebar').boundingBox())!;
    const middle = sidebar.y + sidebar.height / 2;
    await this.drag({ x: sidebar.x + sidebar.width, y: middle }, { x: sidebar.x + width });
  }

  async drag(from: { x: number; y: number }, { x = from.x, y = from.y }): Promise<void> {
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  pane(name: string): Locator {
    return this.page.locator('.pane', { has: this.page.locator(`.pane-header h3:text-is("${name}")`) });
  }

  notification(text: string | RegExp): Locator {
    return this.page.locator('.notification-toast', { hasText: text });
  }

  /** Answers a question from the list of notifications, where it stays after its toast has gone. */
  async choose(question: string, button: string): Promise<void> {
    await this.command('Notifications: Show Notifications');
    const item = this.page.locator('.notifications-center .notification-list-item', { hasText: question });
    await item.getByRole('button', { name: button, exact: true }).click();
  }

  /** Presses a button of the modal dialog, and gives the text that it showed. */
  async confirm(button: string): Promise<string> {
    const dialog = this.page.locator('.monaco-dialog-box');
    const text = await dialog.innerText();
    await dialog.getByRole('button', { name: button, exact: true }).click();
    await dialog.waitFor({ state: 'detached' });
    return text;
  }

  /** The visible text of the active editor, or of the last one. */
  async editorText(which: 'active' | 'last' = 'active'): Promise<string> {
    const group = this.page.locator(`.editor-group-container${which === 'active' ? '.active' : ''}`).last();
    return (await group.locator('.view-lines').first().innerText()).replaceAll('\u00A0', ' ');
  }

  async cursorLine(): Promise<number> {
    return Number(
      /Ln (\d+)/.exec(await this.page.locator('[id="status.editor.selection"]').innerText())?.[1],
    );
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** The server's own settings are the ones that it watches, and where the extension's commands write. */
  settingsFile(owner: 'Machine' | 'User' = 'Machine'): string {
    return join(this.server.home, 'data', owner, 'settings.json');
  }

  async configure(settings: Record<string, unknown>, owner?: 'Machine' | 'User'): Promise<void> {
    const settingsFile = this.settingsFile(owner);
    await writeFile(
      settingsFile,
      JSON.stringify({ ...JSON.parse(await readFile(settingsFile, 'utf8')), ...settings }),
    );
  }

  /** Leaves no picker, message or editor open for the next test. */
  async tidy(): Promise<void> {
    await this.page.keyboard.press('Escape');
    for (const tab of await this.page.locator('.tab.dirty').elementHandles()) {
      await tab.click();
      await this.command('View: Revert and Close Editor');
      await tab.waitForElementState('hidden');
    }
    if (await this.page.locator('.tab').count()) await this.command('View: Close All Editors');
    if (await this.page.locator('.notification-toast').count())
      await this.command('Notifications: Clear All Notifications');
  }

  private async quickOpen(typed: string, label: string): Promise<void> {
    const row = this.picker.locator('.monaco-list-row', { hasText: label });
    const exact = row.filter({ has: this.page.getByText(label, { exact: true }) });
    // A view that takes the focus closes the picker, and an open picker misses new commands. So it is opened anew.
    await eventually(async () => {
      if (await this.picker.isVisible()) await this.page.keyboard.press('Escape');
      await this.page.keyboard.press('F1');
      await this.picker.locator('input.input').fill(typed, { timeout: 5000 });
      await row.first().waitFor({ timeout: 5000 });
      await ((await exact.count()) ? exact : row).first().click({ timeout: 5000 });
    });
  }
}
