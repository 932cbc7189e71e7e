#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace Tilemarch.Sample
{
    /// <summary>Makes grids, Tilemaps and painted tiles, and destroys them all when it is disposed.</summary>
    internal sealed class Stage : IDisposable
    {
        private readonly List<Object> made = new();
        private readonly Dictionary<string, Tile> tiles = new();

        // Unlit, so that it looks the same in any render pipeline.
        private readonly Material material;
        private int layers;

        public Stage() => material = Keep(new Material(Shader.Find("Sprites/Default")));

        public T Keep<T>(T thing)
            where T : Object
        {
            made.Add(thing);
            return thing;
        }

        public Grid AddGrid(string name, Vector2 origin, Vector2 cellSize, bool hex = false)
        {
            var grid = Keep(new GameObject(name)).AddComponent<Grid>();
            grid.transform.position = origin;
            grid.cellLayout = hex ? GridLayout.CellLayout.Hexagon : GridLayout.CellLayout.Rectangle;
            grid.cellSize = new Vector3(cellSize.x, cellSize.y, 1);
            return grid;
        }

        /// <summary>Adds a Tilemap that is drawn over those made before it.</summary>
        public Tilemap AddLayer(Grid grid, string name)
        {
            var layer = new GameObject(name);
            layer.transform.SetParent(grid.transform, false);
            var tilemap = layer.AddComponent<Tilemap>();

            // A hex's position is its centre, and a square's is its corner.
            bool hex = grid.cellLayout == GridLayout.CellLayout.Hexagon;
            tilemap.tileAnchor = hex ? new Vector3(0, 0, 0) : new Vector3(0.5f, 0.5f, 0);
            var renderer = layer.AddComponent<TilemapRenderer>();
            renderer.sharedMaterial = material;
            renderer.sortingOrder = layers++;
            return tilemap;
        }

        /// <summary>The highlighter draws its five Tilemaps just after those of its board.</summary>
        public void LeaveRoomForHighlights() => layers += 5;

        public void AddSprite(GameObject owner)
        {
            var renderer = owner.AddComponent<SpriteRenderer>();
            renderer.sharedMaterial = material;
            renderer.sortingOrder = layers++;
        }

        /// <summary>The tile with this name, which is painted when it is first asked for.</summary>
        public Tile Tile(string name, Action<Painter> paint, float worldSize = 1)
        {
            if (tiles.TryGetValue(name, out Tile tile))
            {
                return tile;
            }

            var painter = new Painter();
            paint(painter);
            const int side = Painter.Pixels;
            var texture = Keep(new Texture2D(side, side, TextureFormat.RGBA32, true));
            texture.wrapMode = TextureWrapMode.Clamp;
            texture.SetPixels(painter.Canvas);
            texture.Apply();

            var whole = new Rect(0, 0, side, side);
            var centre = new Vector2(0.5f, 0.5f);
            tile = Keep(ScriptableObject.CreateInstance<Tile>());
            tile.sprite = Keep(Sprite.Create(texture, whole, centre, side / worldSize, 0, SpriteMeshType.FullRect));
            tile.name = tile.sprite.name = name;
            return tiles[name] = tile;
        }

        public void Dispose()
        {
            made.ForEach(Object.Destroy);
            made.Clear();
        }
    }
}
