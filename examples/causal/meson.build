executable('frames', 'frames.c', dependencies: [progress_dep, libm_dep])
