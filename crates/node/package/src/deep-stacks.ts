/**
 * Gives the bundler's threads the stacks that code within ngcast's limits needs. With Rust's usual
 * 2 MB, an expression of 3,000 levels ends the process with no message.
 *
 * It must run before rolldown or Vite is loaded, so import it first. Only the pages that are
 * touched cost memory.
 */
process.env['RUST_MIN_STACK'] ??= String(32 << 20);
