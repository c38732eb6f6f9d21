import * as z from 'zod';
import { argument, callShape, declarationShape, names } from './patterns.ts';

const remote = z
  .literal(true)
  .optional()
  .describe('It crosses processes, so a message is known by its name alone.');
const method = names(
  'The methods of the class that is selected, by name or as "@Annotation". By default, the declaration itself.',
).optional();

const publisher = z.strictObject({
  ...callShape,
  message: argument('The message, whose type is what subscribers ask for.').optional(),
  messageType: names('It counts only for a message that is, or derives from, such a type.').optional(),
  topic: argument('The topic or queue.').optional(),
  remote,
});

const subscriber = z.strictObject({
  ...declarationShape,
  method,
  topic: argument(
    "The annotation's topic or message type. By default, the base's type argument or the first parameter.",
  ).optional(),
  remote,
});

const listener = z.strictObject({
  ...callShape,
  topic: argument('The topic.'),
  handler: argument('The function that is called.'),
  remote,
});

const job = z.strictObject({
  ...declarationShape,
  method,
  schedule: argument("The annotation's schedule.").optional(),
});

const scheduler = z.strictObject({
  ...callShape,
  target: argument('The function that is run later, or "receiver".').optional(),
  name: argument("The job's name.").optional(),
  schedule: argument('When a recurring job runs.').optional(),
});

const request = z.strictObject({
  ...callShape,
  url: argument(
    'The URL. Without it, the call is a remote procedure of the service that "on" names.',
  ).optional(),
  verb: argument("The verb. By default, the one in the call's name, or else GET.").optional(),
  from: names(
    'The origin of the client itself, as in "httpx.Client()", and so of none of its responses.',
  ).optional(),
  variables: z
    .literal(true)
    .optional()
    .describe('"verb" selects among the variables of the calling function, which must have it.'),
  guess: z
    .literal(true)
    .optional()
    .describe('The names only suggest a request, so it counts only for a path, and as a guess.'),
  baseUrl: argument('The base URL, among the arguments of the call that made the client.').optional(),
});

/** Where control crosses from one piece of code to another without a call. */
export const boundariesShape = {
  publishers: z.array(publisher).optional().describe('Calls that send a message.'),
  subscribers: z.array(subscriber).optional().describe('Declarations that receive one.'),
  listeners: z.array(listener).optional().describe('Calls that subscribe a function to a topic.'),
  jobs: z.array(job).optional().describe('Declarations that a host or a scheduler runs.'),
  schedulers: z.array(scheduler).optional().describe('Calls that have a function run later.'),
  requests: z.array(request).optional().describe('Calls to HTTP routes.'),
  components: z
    .array(
      z.strictObject({
        annotation: names('What marks a class that a container finds, makes and injects.'),
        unless: names('Annotations that make the container choose another class than the declared one.'),
        testOnly: names(
          'Annotations with their text, as in "Profile(test)", of classes that are made only for tests.',
        ).optional(),
      }),
    )
    .optional()
    .describe('Classes that a container finds by scanning.'),
  results: z
    .array(
      z.strictObject({
        ...callShape,
        arguments: z.int().min(0).optional().describe('How many arguments it has. By default, none.'),
        fields: z
          .record(z.string().max(200), z.union([z.boolean(), z.literal('empty')]))
          .optional()
          .describe(
            'The properties of the object that it gives. Without them, it gives an empty collection.',
          ),
      }),
    )
    .optional()
    .describe('Calls of whose result something is known, which rules out some branches of a trace.'),
  registrations: z
    .array(z.strictObject(callShape))
    .optional()
    .describe('Calls that tell a container which class serves a type.'),
};

export type RequestCall = z.infer<typeof request>;
