import { JsonPipe } from '@angular/common';
import { Component, Input } from '@angular/core';
import { Mark, calls } from '../ts-decorators/marks';
import { Call, Count, Kinds, NAME, Side, Size, Thing, Word, Words } from './types';
import type { Thing as OnlyType } from './types';
import Flag = Kinds.Flag;

enum Named { A = Word.A, B = NAME, C = `${NAME}!`, D = Count.A, E = 'e' as any }

abstract class Base<T extends string> {
  @Mark('abstract') abstract parameter: T;
  @Mark('quoted') 'a-b' = 1;
  inherited = 1;
}

@Component({ selector: 'app-main', imports: [JsonPipe], template: '{{ calls | json }} {{ values | json }}' })
export class Main extends Base<'a'> {
  parameter = 'a' as const;
  calls = calls;
  values = [Named, Flag.On];
  @Input() declare inherited: number;
  @Mark('enum') word?: Word;
  @Mark('member') count?: Count.A;
  @Mark('indexed') size?: Size;
  @Mark('union') side?: Side;
  @Mark('mapped') words?: Words;
  @Mark('callable') call?: Call;
  @Mark('nullable') thing: Thing | null = null;
  @Mark('standard') behavior?: ScrollBehavior;

  @Mark('pair') get pair(): Word { return Word.A; }
  set pair(_word: Word) {}

  @Mark('rest') method(_first: OnlyType, ..._rest: Count[]): void {}
}
