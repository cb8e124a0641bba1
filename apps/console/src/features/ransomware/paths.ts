export function groupPath(name: string): string {
  return `/ransomware/${encodeURIComponent(name)}`;
}
