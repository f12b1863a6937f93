import { Component } from '@angular/core';

@Component({ selector: 'shop-reviews', template: 'Five stars', styleUrl: './reviews.css' })
export class Reviews {}
