/** The file that marks a folder as a gallery. It holds the path for which the gallery was built, such as `/project/`. */
export const GALLERY_MARKER = ".interplay-gallery";
