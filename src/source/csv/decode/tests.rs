use super::{Encoding, Input};
use crate::bindings::native_host::NativeHost;
use crate::core::batch::Text;
use crate::core::protocol::{Channel, Request};
use crate::options::Options;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// The text of a file that is read `size` bytes per fill, and whether any bytes were invalid.
fn read_in_fills(bytes: &[u8], size: usize) -> (Vec<u8>, bool) {
    let (channel, host) = (Channel::default(), Rc::new(NativeHost::default()));
    let encoding = Encoding::new(&Options::default(), None, 0, Rc::default(), host, channel.clone());
    let mut future = Box::pin(async {
        let (mut input, mut text) = (Input::open(encoding, false), Text::default());
        while !input.fill(&mut text, size).await.unwrap() {}
        (text.bytes().to_vec(), input.has_invalid())
    });
    let mut started = Vec::new();
    loop {
        if let Poll::Ready(result) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
        while let Some(request) = channel.take_request() {
            if let Request::Read { stream, .. } = request {
                channel.put_reply(if started.contains(&stream) { Vec::new() } else { bytes.to_vec() });
                started.push(stream);
            }
        }
    }
}

#[test]
fn a_fill_may_end_inside_a_character() {
    let unicode = "id,text\n1,é東😀\n2,😀東é\n";
    let japanese = "id,text\n1,佐々木 表子\n2,ソースの在庫を確認する\n3,東京都 港区\n4,新しい予約を受け付けました\n5,能登 太郎\n";
    let cases = [
        (unicode, unicode.as_bytes().to_vec()),
        (japanese, encoding_rs::SHIFT_JIS.encode(japanese).0.into_owned()),
        (unicode, format!("\u{FEFF}{unicode}").encode_utf16().flat_map(u16::to_be_bytes).collect()),
    ];
    for (expected, bytes) in cases {
        for size in 1..12 {
            assert_eq!(read_in_fills(&bytes, size), (expected.into(), false), "{size} bytes per fill");
        }
    }
}
