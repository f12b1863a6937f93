/** Which of ngcast's builders stands for which of Angular's and Nx's. */

const ANGULAR = ['@angular/build', '@angular-devkit/build-angular', '@nx/angular'];

const from = (name: string, packages = ANGULAR): string[] => packages.map((it) => `${it}:${name}`);

/** By the name of ngcast's builder. Switching back takes the first whose package the workspace has. */
export const OFFICIAL: Record<string, string[]> = {
  application: from('application'),
  'browser-esbuild': from('browser-esbuild', ANGULAR.slice(1)),
  'dev-server': from('dev-server'),
  'unit-test': from('unit-test', ['@angular/build', '@nx/angular']),
  'extract-i18n': from('extract-i18n'),
  library: [
    '@angular/build:library',
    ...from('ng-packagr', ANGULAR.slice(0, 2)),
    '@nx/angular:package',
  ],
};

/** What the name of a target gets when it is kept beside the switched one. */
export const KEPT = '-angular';
