import type { NodeTypes } from '../code/node-types';

export const NODE_TYPES: NodeTypes = {
  comments: ['comment'],
  strings: ['raw_string_literal'],
  variables: ['identifier'],
  functions: /^(function_declaration|method_declaration|func_literal)$/,
  statements: /(statement|declaration)$/,
  blocks: ['block', 'statement_list'],
  assignment: 'assignment_statement',
  memberField: 'field',
};
