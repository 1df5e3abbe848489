/* Calls OpenBLAS in a loop. A factorisation first restores its input, as Sparrow's copies its own. */
#include <string.h>

void dgemm_(const char *, const char *, int *, int *, int *, double *, double *, int *, double *, int *, double *, double *, int *);
void dpotrf_(const char *, int *, double *, int *, int *);
void dgeqrf_(int *, int *, double *, int *, double *, double *, int *, int *);

void gemm(int calls, int m, int n, int k, double *a, double *b, double *c) {
  double one = 1, zero = 0;
  while (calls--) dgemm_("N", "N", &n, &m, &k, &one, b, &n, a, &k, &zero, c, &n);
}

void cholesky(int calls, int n, double *a, double *factor) {
  int info;
  while (calls--) {
    memcpy(factor, a, sizeof(double) * n * n);
    dpotrf_("L", &n, factor, &n, &info);
  }
}

void qr(int calls, int n, double *a, double *factor, double *tau, double *work, int room) {
  int info;
  while (calls--) {
    memcpy(factor, a, sizeof(double) * n * n);
    dgeqrf_(&n, &n, factor, &n, tau, work, &room, &info);
  }
}
