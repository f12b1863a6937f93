export interface Currency {
  sign: string;
}

export function usualCurrency(): Currency {
  return { sign: '€' };
}
