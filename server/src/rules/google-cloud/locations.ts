/** `us-central1` for that region and for each of its zones. Undefined for anything else, such as a URL. */
export function regionOf(location: string | undefined): string | undefined {
  return /^([a-z]+-[a-z]+\d+)(?:-[a-z0-9]+)?$/.exec(location ?? '')?.[1];
}
