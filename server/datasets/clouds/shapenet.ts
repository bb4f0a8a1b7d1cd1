/** ShapeNet names its folders by WordNet's numbers. */
export const SYNSETS = new Map(
  `02691156=airplane 02773838=bag 02954340=cap 02958343=car 03001627=chair 03261776=earphone 03467517=guitar
  03624134=knife 03636649=lamp 03642806=laptop 03790512=motorbike 03797390=mug 03948459=pistol 04099429=rocket
  04225987=skateboard 04379243=table`
    .split(/\s+/)
    .map((pair) => pair.split("=") as [string, string]),
);

export const SHAPENET_FILE = /\b0\d{7}[\\/]\w+\.txt$/;
/** Its files with normals have x, y, z, the normal and then the part. */
export const SHAPENET_COLUMNS = 7;
