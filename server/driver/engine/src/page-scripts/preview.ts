// Prints the node of a handle.
import { previewNode } from '../elements/preview';

export default previewNode;
