/** The steps ahead of a pipeline's last one. Touches {@code classify.rule}. */
package io.sparrow.classify.pipeline;
