/* Finds the OpenCL loaders that can't take a layer, such as the one in NVIDIA's CUDA toolkit. */
#ifndef PC_GPU_LOADERS_H
#define PC_GPU_LOADERS_H

/* Warns of each one in this process, unless another process of the run has. */
void pc_cl_warn_of_layerless_loaders(void);

#endif
