// Starts the one product that the `*.shared.test.js` files use together.
import { openStockedProduct } from './stocked-product.js';

export default async function setup(project) {
  const product = await openStockedProduct();
  project.provide('sharedUrls', product.urls);
  return () => product.close();
}
