"""Constants of matrix products."""

GEMM_1_T, GEMM_2_T, GEMM_3_T = 1, 2, 4
