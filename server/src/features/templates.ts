import { CHECKED_TYPES, isPulumiType } from '../catalog/types';
import { stringifyYaml } from '../languages/yaml/print';
import { documentOf } from '../rules/example';

export interface Template {
  readonly type: string;
  readonly title: string;
  readonly fileName: string;
  readonly text: string;
}

/** A small valid file for each resource type. */
export function templates(): Template[] {
  return CHECKED_TYPES.flatMap((type) => {
    if (!type.template) return [];
    const name = type.kind.endsWith('-cluster') ? 'main' : 'workers';
    const text = stringifyYaml(documentOf(type.token, type.template, { name }));
    return [
      { type: type.token, title: type.title, fileName: `${name}${isPulumiType(type) ? '.pool' : ''}.yaml`, text },
    ];
  });
}
