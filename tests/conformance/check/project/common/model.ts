import { signal } from '@angular/core';

export interface User {
  id: number;
  name: string;
  boss?: User;
  tags: string[];
  greet?(times: number): string;
}

export type Shape = { kind: 'circle'; radius: number } | { kind: 'square'; side: number } | { kind: 'dot' };

export class Model {
  user!: User;
  maybe: User | null = null;
  users: User[] = [];
  shape!: Shape;
  count = 0;
  text = '';
  mixed: string | number = 0;
  anything: unknown;
  table: Record<string, User> = {};
  readonly fixed = 1;
  total = signal(0);
  rows = signal<User[] | undefined>(undefined);
  counters = [signal(0)];
  protected guarded = 1;

  takeText(text: string): void {
    this.text = text;
  }

  find(id: number): User | undefined {
    return this.users[id];
  }
}
