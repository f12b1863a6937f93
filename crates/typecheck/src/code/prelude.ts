// What all type-check code shares. It must stand where `@angular/core` resolves as it does for the components.
import * as core from '@angular/core';

/** A probe takes one argument, or asks for a second to show that it has failed. */
type Probe<Fails> = Fails extends true ? [never] : [];

type SignalKey = keyof core.ModelSignal<unknown> | keyof core.InputSignal<unknown>;

/** `any`, `never` and the types that extend a signal with members of their own do not count. */
type IsSignal<T> = [T] extends [core.Signal<unknown>] ? (keyof T extends SignalKey ? true : false) : false;

type IsFunction<T> = [T] extends [(...args: never) => unknown] ? (keyof never extends keyof T ? false : true) : false;

type IsNullable<T> = unknown extends T ? true : null extends T ? true : undefined extends T ? true : false;

declare global {
  const ng$writeType: typeof core.ɵINPUT_SIGNAL_BRAND_WRITE_TYPE;
  const ng$unwrap: typeof core.ɵunwrapWritableSignal;
  const ng$assert: <T>(value: unknown) => asserts value is T;

  const ng$signal: <T>(value: T, ...failure: Probe<IsSignal<T> extends true ? false : true>) => void;
  const ng$notSignal: <T>(value: T, ...failure: Probe<IsSignal<T>>) => void;
  const ng$notFunction: <T>(value: T, ...failure: Probe<IsFunction<T>>) => void;
  const ng$notMethod: <T>(value: T, ...failure: Probe<IsSignal<T> extends true ? false : IsFunction<T>>) => void;
  const ng$nullable: <T>(value: T, ...failure: Probe<IsNullable<T> extends true ? false : true>) => void;

  type ng$Template = core.TemplateRef<any>;
  type ng$Animation = core.AnimationCallbackEvent;
  type ng$Error = Error;
  type ng$Pick<Directive, Field extends keyof Directive> = Pick<Directive, Field>;
  type ng$Signals<Directive, Field extends keyof Directive> = core.ɵUnwrapDirectiveSignalInputs<Directive, Field>;
  type ng$Parameter<F> = F extends (value: infer Value, ...rest: never) => unknown ? Value : never;
  type ng$Element<Tag> = [Tag] extends [keyof HTMLElementTagNameMap]
    ? HTMLElementTagNameMap[Tag]
    : [Tag] extends [keyof HTMLElementDeprecatedTagNameMap]
      ? HTMLElementDeprecatedTagNameMap[Tag]
      : HTMLElement;
}
