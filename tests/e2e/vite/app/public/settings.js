window.currency = 'GBP';
