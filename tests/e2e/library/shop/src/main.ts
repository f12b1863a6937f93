import { Component } from '@angular/core';
import { bootstrapApplication } from '@angular/platform-browser';
import { CardModule } from '@shop/ui';
import { Button } from '@shop/ui/button';

@Component({
  selector: 'app-root',
  imports: [CardModule, Button],
  template: `<ui-card [price]="5" wide><button uiButton size="large">Buy</button></ui-card>`,
})
class App {}

void bootstrapApplication(App);
