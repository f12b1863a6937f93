import { Component, Directive } from '@angular/core';
import { Card, Help, Tip } from '../common/parts';

@Component({ selector: 'x-card', template: '' })
export class OtherCard {}

@Directive({ selector: '[xHint]', hostDirectives: [{ directive: Tip, inputs: ['text: xHint'] }] })
export class Hint {}

@Component({ imports: [Card, OtherCard, Help, Hint], template: `<x-card /> <p xHelp="a" xHint="b"></p>` })
export class Clashes {}
