/** Support vector machines: their solvers and what they learn. Touches {@code classify.rule}. */
package io.sparrow.classify.svm;
