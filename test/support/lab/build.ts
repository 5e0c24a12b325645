import { buildImages } from './images.js';

await buildImages(console.log);
