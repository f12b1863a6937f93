export function Chart<Size>({ size, children }: { size: Size; children?: string }): string {
  return `<chart ${size}>${children}</chart>`;
}
