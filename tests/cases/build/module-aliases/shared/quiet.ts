import { Pipe } from '@angular/core';

@Pipe({ name: 'quiet', pure: false })
export class Quiet {
  transform(text: string) {
    return text.toLowerCase();
  }
}
