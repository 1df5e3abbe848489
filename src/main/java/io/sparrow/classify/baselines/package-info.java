/**
 * How nearest neighbour, SRC and LC-KSVD decide. Touches {@code classify.rule} and the kernel
 * columns of {@code classify.svm}.
 */
package io.sparrow.classify.baselines;
