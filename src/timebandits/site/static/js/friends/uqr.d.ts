// build/friends.py writes the module that this describes.

export { renderSVG } from "uqr";
