export const calls: string[] = [];
export interface Options {
  loud: boolean;
}
export class Clock {}

export function Mark(name: string) {
  return (...target: unknown[]): void => {
    calls.push(`${name} ${target.length} ${String(target[1])} ${typeof target[2]}`);
  };
}

export function Twice(_target: object, _key: string, descriptor: PropertyDescriptor): PropertyDescriptor {
  return { ...descriptor, value: () => descriptor.value() * 2 };
}

Object.assign(Reflect, {
  metadata: (key: string, value: unknown) => () => {
    calls.push(`${key} ${[value].flat().map((type) => (type as Function | undefined)?.name)}`);
  },
});
