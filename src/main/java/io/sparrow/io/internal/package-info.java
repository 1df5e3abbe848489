/** The archive that models save themselves through, and the file formats. Not exported. */
package io.sparrow.io.internal;
