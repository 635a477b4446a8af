import type { NodeTypes } from '../code/node-types';

export const NODE_TYPES: NodeTypes = {
  comments: ['comment'],
  trivia: ['line_continuation'],
  strings: ['string'],
  variables: ['identifier'],
  functions: /^function_definition$/,
  statements: /statement$/,
  blocks: ['module', 'block'],
  assignment: 'assignment',
  namedArgument: 'keyword_argument',
  memberField: 'attribute',
};
