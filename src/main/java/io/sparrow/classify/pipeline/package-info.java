/**
 * The steps ahead of a pipeline's last one. Touches {@code classify.rule} and {@code
 * classify.patches}.
 */
package io.sparrow.classify.pipeline;
