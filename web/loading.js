// Lies in the page itself, and so runs before the program has arrived, or if it never does.
import { showStatus } from './status.js';

showStatus('loading');
addEventListener('DOMContentLoaded', () => window.dikkat ?? showStatus('not-started', 'dikkat.js'));
