export interface Product {
  /** What the shop calls it. [Not a link](command:run) <b>nor bold</b> */
  title: string;
  price: number;
  maker?: { city: string };
}

export function cheaper({ price }: Product, title: string): Product {
  return { title, price: price - 1 };
}
