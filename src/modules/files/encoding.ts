export { encodingNamed as loadEncoding, UTF8, type Encoding } from '../../values/encoding.js';
