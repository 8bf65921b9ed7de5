// Tries what OpenCL does not promise; see probes.py. Each program has one kernel, which sets data[0] to 1 if all is well.
// It starts with data[i] == i. With LEVEL 0 a program is plain OpenCL C, and so shows that the compiler works at all.

#if LEVEL == 0

__kernel void probe(__global uint *data) { data[0] = 1; }

#elif defined(WIDE_VECTORS)

// SPIR-V has no such vectors, and Mesa ends the process on meeting one. So only a compiler that is known to keep
// LLVM's own code ever sees them.
#if defined(KEEPS_LLVM) || defined(cl_intel_vec_len_hint) || defined(__x86_64__) || defined(__i386__) || \
    defined(__aarch64__) || defined(__arm__) || defined(__powerpc64__) || defined(__riscv)

#define LANES 64
typedef uchar Bytes __attribute__((ext_vector_type(LANES), aligned(1)));
typedef uint Words __attribute__((ext_vector_type(LANES), aligned(1)));
typedef float Floats __attribute__((ext_vector_type(LANES), aligned(1)));

__kernel void probe(__global uint *data)
{
#pragma OPENCL FP_CONTRACT ON
    const Words numbers = *(__global const Words *)(data + 1);
    const Bytes small = __builtin_convertvector(numbers > 9 ? 9 : numbers, Bytes);
    const uchar2 ends = __builtin_shufflevector(small, small, 0, LANES - 1);
    // For an odd number, this is 0 if the product is rounded before the sum. cv2 rounds once where the CPU can.
    const Floats above = 1 + __builtin_convertvector(numbers, Floats) * 0x1p-23f, below = 2 - above;
    const Words rest = __builtin_astype(above * below - 1, Words);
    data[0] = ends.x == 1 && ends.y == 9 && (rest[0] != 0 || !HAS_FMA);
}

#else
__kernel void probe(__global uint *data) { data[0] = 0; }
#endif

#elif defined(PTX)

// LEVEL is a major compute capability. A driver may be older than its card, and lack the card's newest instructions.
__kernel void probe(__global uint *data)
{
    uint word;
    __asm__("prmt.b32 %0, %1, %2, 0x4440;" : "=r"(word) : "r"(data[2]), "r"(data[0]));
#if LEVEL >= 8
    __asm__("min.f16x2 %0, %0, %1;" : "+r"(word) : "r"(data[3]));
    if (!data[1]) {  // never, as it takes a whole warp
        int a = 0, b = 0, c = 0, d = 0;
        __asm__ volatile(
            "mma.sync.aligned.m16n8k16.row.col.s32.u8.u8.s32 {%0, %1, %2, %3}, {%4, %4}, {%4}, {%0, %1, %2, %3};"
            : "+r"(a), "+r"(b), "+r"(c), "+r"(d) : "r"(word));
        word = a + b + c + d;
    }
#endif
#if LEVEL >= 9
    __asm__("min.u16x2 %0, %0, %1;" : "+r"(word) : "r"(data[4]));
#endif
    data[0] = word == 2;
}

#elif defined(IN_PLACE)

// The host changes data[1] between two runs, and reads data[0] without a map.
__kernel void probe(__global uint *data) { data[0] = data[1] == 0; }

#endif
