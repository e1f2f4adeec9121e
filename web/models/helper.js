// A Worker that takes a share of the engine's products.
import { help } from './thread-pool.js';

onmessage = ({ data }) => help(data);
