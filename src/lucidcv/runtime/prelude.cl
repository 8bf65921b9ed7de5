// Stands before each of the library's own kernels. index_t, CPU_SHAPED, HAS_FP64 and VENDOR_NVIDIA come from
// compiler.py. VENDOR_NVIDIA means NVIDIA's own compiler, which takes inline PTX.

// Every device must round alike, so a product and a sum fuse only where a kernel says fma().
#pragma OPENCL FP_CONTRACT OFF
#ifdef HAS_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define INLINE static inline __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")

// An array of any layout as parameters: its buffer, and the bytes before its first element.
#define VIEW(name) __global uchar *name, index_t name##_offset

// A batch of images as parameters. Offsets and steps count bytes; pixels are dense within a row.
#define INPUT(name) __global const uchar *restrict name, index_t name##_offset, index_t name##_step, index_t name##_slice
#define OUTPUT(name) __global uchar *restrict name, index_t name##_offset, index_t name##_step, index_t name##_slice
#define PASS(name) name, name##_offset, name##_step, name##_slice
// What PASS gives to a function. Oclgrind cannot run one that is inlined with `restrict` parameters.
#define PASSED(name) __global const uchar *name, index_t name##_offset, index_t name##_step, index_t name##_slice
#define ROW_OFFSET(name, image, y) (name##_offset + (index_t)(image) * name##_slice + (index_t)(y) * name##_step)
#define ROW(type, name, image, y) ((__global type *)(name + ROW_OFFSET(name, image, y)))

// Parameters that take a Python `bytes` as it is.
typedef uchar bytes1;
typedef ushort bytes2;
typedef uint bytes4;
typedef ulong bytes8;

// Marks a kernel that Intel's CPU compiler should not vectorise across items, which doubles the time of its build: one
// that is written in vectors, or that a CPU runs in work-groups of one.
#if CPU_SHAPED
#define OWN_VECTORS __attribute__((vec_type_hint(float16)))
#else
#define OWN_VECTORS
#endif

// Defined where a CPU's kernel becomes machine code, and is not run by a simulator that knows few instructions.
#if CPU_SHAPED && (defined(cl_intel_vec_len_hint) || defined(__x86_64__) || defined(__aarch64__))
#define NATIVE_CPU
#endif

// Asks for memory that is needed soon. Any address will do. Intel's runtime ignores OpenCL's own prefetch.
#ifdef NATIVE_CPU
#define PREFETCH(address) __builtin_prefetch((const void *)(size_t)(address))
#else
#define PREFETCH(address)
#endif
