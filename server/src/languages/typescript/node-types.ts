import type { NodeTypes } from '../code/node-types';

export const NODE_TYPES: NodeTypes = {
  comments: ['comment'],
  strings: ['string', 'template_string'],
  variables: ['identifier', 'shorthand_property_identifier'],
  functions: /function|method/,
  statements: /(statement|declaration)$/,
  blocks: ['program', 'statement_block'],
  assignment: 'assignment_expression',
  export: 'export_statement',
  memberField: 'property',
};
