#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;
using UnityEngine.Tilemaps;
using Object = UnityEngine.Object;

namespace Tilemarch
{
    /// <summary>Makes the tiles and Tilemaps that a highlighter was not given, and destroys them again.</summary>
    internal sealed class HighlightArt : IDisposable
    {
        private const int PixelsPerCell = 64;

        private readonly List<Object> made = new List<Object>();
        private readonly TilemapLayers layers;
        private readonly GridFrame frame;

        public HighlightArt(TilemapLayers layers)
        {
            (this.layers, frame) = (layers, layers.Frame);
            Vector2 size = frame.DrawnSize;
            float width = Math.Min(size.x, size.y);
            Tint = Draw("Tint", size, (x, y) => (Outside(x / size.x, y / size.y) + 0.03f) * width);
            Cover = Draw("Cover", size, (x, y) => Outside(x / size.x, y / size.y) * width);
            // So many stripes meet those of the next cell.
            int perCell = frame.IsHex || frame.IsIsometric ? 4 : 2;
            Hatch = Draw("Hatch", size, (x, y) =>
            {
                float stripes = perCell * ((x / size.x) - (y / size.y));
                float fromStripe = Math.Abs(stripes - MathF.Round(stripes));
                return Math.Max(Outside(x / size.x, y / size.y), ((fromStripe / perCell) - 0.05f) * 0.7f) * width;
            });
            Shaft = Draw("Shaft", size * 1.5f, (x, y) =>
                new Vector2(Math.Max(Math.Abs(x) - (size.x / 2), 0), y).magnitude - (width * 0.11f));
            Head = Draw("Head", size, (x, y) =>
                Math.Max((-0.22f * width) - x, (x * 0.52f) + (Math.Abs(y) * 0.85f) - (width * 0.2f)));
        }

        public Tile Tint { get; }
        public Tile Cover { get; }
        public Tile Hatch { get; }

        /// <summary>As long as a cell is wide, with round ends beyond that, which make the arrow's bends.</summary>
        public Tile Shaft { get; }

        public Tile Head { get; }

        /// <summary>A Tilemap that lies on the board, and is drawn so many places after all of the board's.</summary>
        public Tilemap NewTilemap(string name, int above)
        {
            var owner = Keep(new GameObject(name));
            owner.transform.SetParent(frame.Grid.transform, false);
            owner.transform.position = frame.Tilemap.transform.position;
            var tilemap = owner.AddComponent<Tilemap>();
            tilemap.tileAnchor = frame.IsHex ? default : new Vector3(0.5f, 0.5f, 0);
            tilemap.orientation = frame.Tilemap.orientation;
            if (tilemap.orientation == Tilemap.Orientation.Custom)
            {
                tilemap.orientationMatrix = frame.Tilemap.orientationMatrix;
            }
            var renderer = owner.AddComponent<TilemapRenderer>();
            renderer.sortingOrder = above;
            var last = layers.All.Select(layer => layer.Tilemap.GetComponent<TilemapRenderer>())
                .Where(other => other != null)
                .OrderBy(other => (SortingLayer.GetLayerValueFromID(other.sortingLayerID), other.sortingOrder))
                .LastOrDefault();
            if (last != null)
            {
                (renderer.sortingLayerID, renderer.sortingOrder) = (last.sortingLayerID, last.sortingOrder + above);
                renderer.sharedMaterial = last.sharedMaterial;
            }
            return tilemap;
        }

        public void Dispose() => made.ForEach(Object.Destroy);

        /// <summary>Roughly how far a point is outside the cell that is one unit wide and high.</summary>
        private float Outside(float x, float y)
        {
            (x, y) = frame.IsTransposed ? (Math.Abs(y), Math.Abs(x)) : (Math.Abs(x), Math.Abs(y));
            return (frame.IsIsometric ? x + y : Math.Max(x, frame.IsHex ? y + (x / 2) : y)) - 0.5f;
        }

        /// <summary>A white tile of a shape that is given by each point's distance outside it.</summary>
        private Tile Draw(string name, Vector2 size, Func<float, float, float> outside)
        {
            float pixelsPerUnit = PixelsPerCell / Math.Max(frame.DrawnSize.x, frame.DrawnSize.y);
            int width = (int)MathF.Ceiling(size.x * pixelsPerUnit), height = (int)MathF.Ceiling(size.y * pixelsPerUnit);
            var pixels = new Color[width * height];
            for (int i = 0; i < pixels.Length; i++)
            {
                float x = (i % width) + 0.5f - (width / 2f), y = (i / width) + 0.5f - (height / 2f);
                float alpha = 0.5f - (outside(x / pixelsPerUnit, y / pixelsPerUnit) * pixelsPerUnit);
                pixels[i] = new Color(1, 1, 1, Math.Clamp(alpha, 0, 1));
            }
            var texture = Keep(new Texture2D(width, height, TextureFormat.RGBA32, false));
            texture.wrapMode = TextureWrapMode.Clamp;
            texture.SetPixels(pixels);
            texture.Apply();
            var tile = Keep(ScriptableObject.CreateInstance<Tile>());
            var (whole, centre) = (new Rect(0, 0, width, height), new Vector2(0.5f, 0.5f));
            tile.name = name;
            tile.sprite = Keep(Sprite.Create(texture, whole, centre, pixelsPerUnit, 0, SpriteMeshType.FullRect));
            return tile;
        }

        private T Keep<T>(T thing)
            where T : Object
        {
            made.Add(thing);
            return thing;
        }
    }
}
