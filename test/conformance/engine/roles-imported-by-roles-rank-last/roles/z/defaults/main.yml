{mz: z, ze: z}
