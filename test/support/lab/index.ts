export { Container, type ContainerOptions, startContainer } from './container.js';
export { Fleet, type FleetOptions } from './fleet.js';
export { buildImage, buildImages, exactImage } from './images.js';
export { createNetwork, type Network } from './network.js';
export { attempt, output, PODMAN_ENV, requireLab } from './programs.js';
export { IMAGES, LAB_USER } from './recipe.js';
