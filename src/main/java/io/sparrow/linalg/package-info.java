/** Dense linear algebra on flat row-major arrays: products, Cholesky, QR and triangular solves. */
package io.sparrow.linalg;
