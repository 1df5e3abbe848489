/** Opens files, replaces them whole, and words their errors. Touches no other room. */
package io.sparrow.io.file;
