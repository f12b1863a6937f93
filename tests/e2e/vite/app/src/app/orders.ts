import { Component } from '@angular/core';

@Component({ selector: 'shop-orders', template: '<h2>No orders yet</h2>' })
export default class Orders {}
