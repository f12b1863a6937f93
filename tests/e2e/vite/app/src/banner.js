// A classic script: its variable becomes a global.
// oxlint-disable-next-line no-unused-vars
var banner = 'Sale';
