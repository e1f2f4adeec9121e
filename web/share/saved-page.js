// A copy of the single-file page that opens on a scene, and the SCORM package of one. Used by the page and the build.
import { strToU8, zipSync } from 'fflate';

const SAVED_SCENE = /<script type="application\/json" id="dikkat-scene"[^>]*>[^<]*<\/script>/;

/**
 * @param {string} html the single-file page
 * @param {string} sceneJson empty for the default scene
 * @param {boolean} [scorm] whether it reports to a course platform
 */
export function savedPage(html, sceneJson, scorm) {
  // With every "<" escaped, no text in the scene can end the element.
  const scene = sceneJson.replaceAll('<', '\\u003c');
  return html.replace(
    SAVED_SCENE,
    (element) =>
      `${element.slice(0, element.indexOf('scene"'))}scene"${scorm ? ' data-scorm="yes"' : ''}>${scene}${element.slice(element.lastIndexOf('<'))}`,
  );
}

/** @param {string} html @param {string} sceneJson @param {string} title */
export function scormPackage(html, sceneJson, title) {
  const safeTitle = title.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  const manifest = `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="dikkat" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
<metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
<organizations default="course"><organization identifier="course"><title>${safeTitle}</title>
<item identifier="lab" identifierref="page"><title>${safeTitle}</title></item></organization></organizations>
<resources><resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html"><file href="index.html"/></resource></resources>
</manifest>
`;
  return zipSync({ 'imsmanifest.xml': strToU8(manifest), 'index.html': strToU8(savedPage(html, sceneJson, true)) });
}
