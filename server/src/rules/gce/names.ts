import { checkAutoName, checkGivenName, COMPUTE_NAME } from '../google-cloud/names';
import { eachResource, type Rule } from '../rule';
import { group } from './examples';
import { SOURCES } from '../google-cloud/sources';

export const NAME_RULE: Rule = {
  id: 'gce/name',
  severity: 'error',
  summary: 'A node group or template has a name that Compute Engine refuses.',
  why: 'A name has up to 63 lower-case letters, digits and hyphens, starts with a letter and does not end with a hyphen. With no `name`, Pulumi adds 8 characters to the logical name and keeps its capitals; that case is a warning.',
  source: SOURCES.computeApi,
  bad: group({ name: 'Licensed_Hosts' }),
  good: group({ name: 'licensed-hosts' }),
  check: eachResource(['gce-group', 'gce-template'], ({ args }, report) => {
    checkGivenName(args.child('name'), COMPUTE_NAME, report);
    checkAutoName(args.child('name'), COMPUTE_NAME, report);
  }),
};
