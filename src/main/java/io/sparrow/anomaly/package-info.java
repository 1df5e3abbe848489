/**
 * Finds signals that a model of normal ones codes badly. Start from {@link
 * io.sparrow.anomaly.Detector}.
 */
package io.sparrow.anomaly;
