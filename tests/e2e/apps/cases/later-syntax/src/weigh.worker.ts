function tripled(method: () => number) {
  return () => 3 * method();
}

class Scale {
  @tripled weigh(): number {
    return 3;
  }
}

postMessage(new Scale().weigh());
export {};
