// Packs the built page: node package.js DIST_FOLDER LICENCES OUTPUT_FOLDER
import { copyFile, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { scormPackage } from '../share/saved-page.js';

const [dist, licences, output] = process.argv.slice(2);
const site = { 'LICENSE.txt': await readFile('LICENSE'), 'THIRD-PARTY.txt': await readFile(licences) };
for (const name of await readdir(dist)) Object.assign(site, { [name]: await readFile(join(dist, name)) });
await writeFile(join(output, 'dikkat-site.zip'), zipSync(site));

const single = join(dist, 'dikkat.html');
await copyFile(single, join(output, 'dikkat.html'));
await writeFile(join(output, 'dikkat-scorm.zip'), scormPackage(await readFile(single, 'utf8'), '', 'Dikkat'));
