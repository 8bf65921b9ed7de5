// cv2's approximation of atan2 is an odd polynomial with these terms, of the shorter side over the longer.

#define ARCTANGENT_TERMS ((float4)(0.99978784128f, -0.32580839746f, 0.15557865185f, -0.04432655555f))
#define DEGREES_PER_RADIAN 57.29577951f
