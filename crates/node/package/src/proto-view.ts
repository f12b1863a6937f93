/** What `compile` takes and gives: the shapes of `--directives` and of `ngcast compile --format json`. */

export interface Directive {
  name: string;
  selector: string;
  kind: 'component' | 'decorator' | 'template';
  /** From a property to its binding's name. */
  inputs?: Record<string, string>;
  /** From a property to its event's name. */
  outputs?: Record<string, string>;
  exportAs?: string[];
  /** Classic dialect: from `(event)` to an action. */
  host?: Record<string, string>;
  /** Classic dialect: `false` leaves the element's content untouched. */
  compileChildren?: boolean;
}

export interface ProtoView {
  template: string;
  variableBindings: Variable[];
  elementBinders: ElementBinder[];
  protoChangeDetector: { bindings: Binding[] };
}

export interface Variable {
  name: string;
  value: string;
}

export interface ElementBinder {
  tag: string;
  /** The UTF-8 offset of the element's `<`. */
  offset: number;
  textNodeIndices: number[];
  propertyBindings: { name: string; expression: string }[];
  eventBindings: { name: string; expression: string; directive: string | null }[];
  variableBindings: Variable[];
  componentDirective: string | null;
  templateDirective: string | null;
  decoratorDirectives: string[];
  protoElementInjector: { parent: number | null; distanceToParent: number; directives: string[] } | null;
  nestedProtoView: ProtoView | null;
}

export type Binding = { binder: number; form: 'expression' | 'interpolation' | 'literal'; expression: string } & (
  | { memento: 'text'; textNode: number }
  | { memento: 'element'; target: string }
  | { memento: 'directive'; directive: string; target: string; pipes: string[] }
);
