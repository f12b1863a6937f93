export * from './card';
export * from './card-module';
